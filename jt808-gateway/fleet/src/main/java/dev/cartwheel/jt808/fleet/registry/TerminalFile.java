package dev.cartwheel.jt808.fleet.registry;

import dev.cartwheel.web.csv.Column;
import dev.cartwheel.web.csv.Row;
import dev.cartwheel.web.csv.Table;
import java.util.List;

/** What the rows of an imported file say. */
public final class TerminalFile {
    private static final Column NUMBER = Column.required("number", "终端号", "终端手机号", "SIM卡号");
    private static final Column PLATE = Column.required("plate", "车牌", "车牌号", "车牌号码");
    private static final Column AUTH_CODE = Column.optional("authCode", "鉴权码");
    private static final Column TIME_ZONE = Column.optional("timeZone", "时区");
    private static final Column DATUM = Column.optional("datum", "坐标系");

    public static final Table<Provision> TABLE =
            new Table<>(
                    List.of(NUMBER, PLATE, AUTH_CODE, TIME_ZONE, DATUM),
                    TerminalFile::read,
                    Provision::number);

    private TerminalFile() {}

    private static Provision read(Row row) {
        String number = row.identifier(NUMBER);
        if (Terminals.parse(number).isEmpty()) {
            row.refuse(NUMBER, "and " + TerminalRequest.NUMBER_RULE);
        }
        return new TerminalRequest(
                        row.text(PLATE),
                        row.identifier(AUTH_CODE),
                        row.text(TIME_ZONE),
                        row.text(DATUM))
                .check(number, row.violations());
    }
}
