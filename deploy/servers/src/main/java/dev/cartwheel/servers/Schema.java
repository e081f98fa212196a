package dev.cartwheel.servers;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** A MySQL schema and an account for it. Connecting needs Connector/J on the class path. */
public record Schema(String jdbcUrl, String user, String password) {
    public Connection connect() throws SQLException {
        return DriverManager.getConnection(jdbcUrl, user, password);
    }

    /** The same without TLS, which on loopback costs time and hides nothing. */
    public Schema unencrypted() {
        if (jdbcUrl.contains("sslMode=")) return this;
        String separator = jdbcUrl.contains("?") ? "&" : "?";
        String options = "sslMode=DISABLED&allowPublicKeyRetrieval=true";
        return new Schema(jdbcUrl + separator + options, user, password);
    }

    /** The same through a proxy, and unencrypted so that the proxy can recognise a COMMIT. */
    public Schema through(FaultProxy proxy) {
        String url = jdbcUrl.replaceFirst("//[^/]+", "//" + proxy.address());
        return new Schema(url, user, password).unencrypted();
    }

    @Override
    public String toString() {
        return user + " at " + jdbcUrl;
    }
}
