package dev.cartwheel.launcher.audit;

import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Loopback;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisConnectionException;

/**
 * Checks the counters that Redis keeps for a sale. Missing ones are no fault: MySQL then decides
 * alone.
 */
final class SaleCounters {
    private static final String STATEMENT =
            "a sale's counter in Redis is its quantity less the units taken and held";

    /** One script, so that no purchase falls between the two reads. */
    private static final String EXPECTED_AND_ACTUAL =
            """
            local sale = redis.call('HMGET', KEYS[1], 'version', 'taken', 'left')
            if sale[1] ~= ARGV[1] then return {'', ''} end
            local left = tonumber(ARGV[2]) - (tonumber(sale[2]) or 0)
            for _, hold in ipairs(redis.call('HVALS', KEYS[2])) do left = left - tonumber(string.match(hold, '^%d+')) end
            return {tostring(left), tostring(sale[3])}\
            """;

    private SaleCounters() {}

    static List<Audit.Finding> offenders(Stack stack, Statement sql) throws SQLException {
        List<Audit.Finding> findings = new ArrayList<>();
        try (ResultSet sales =
                        sql.executeQuery(
                                "SELECT id, version, JSON_EXTRACT(terms, '$.quantity') FROM cartwheel_orders.sale WHERE phase = 'READY'");
                var redis = new Jedis(Loopback.HOST, stack.redis().port())) {
            redis.auth(stack.redis().password());
            while (sales.next()) {
                String prefix = "cartwheel:sale:{" + sales.getString(1) + "}:";
                var left =
                        (List<?>)
                                redis.eval(
                                        EXPECTED_AND_ACTUAL,
                                        List.of(prefix + "state", prefix + "holds"),
                                        List.of(sales.getString(2), sales.getString(3)));
                if (!left.getFirst().equals(left.getLast())) {
                    findings.add(
                            new Audit.Finding(
                                    "G4",
                                    STATEMENT,
                                    "key=%sstate left=%s expected=%s"
                                            .formatted(prefix, left.getLast(), left.getFirst())));
                }
            }
        } catch (JedisConnectionException _) {
            // A Redis that is down misleads nobody.
        }
        return findings;
    }
}
