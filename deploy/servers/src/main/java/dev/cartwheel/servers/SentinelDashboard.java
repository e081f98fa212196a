package dev.cartwheel.servers;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Sentinel's dashboard, which shows the traffic of the services that report to it. */
public final class SentinelDashboard extends JavaDaemon {
    public static final String USER = "sentinel";

    private final String password;

    public SentinelDashboard(Site site, int port, String password) {
        super("sentinel-dashboard", site, List.of(port));
        this.password = password;
    }

    @Override
    protected Command prepare() throws IOException {
        Command java =
                Command.idleJava(directory())
                        .with(
                                "-Xmx256m",
                                "-Dserver.address=" + Loopback.HOST,
                                "-Dserver.port=" + port())
                        .with("-Dserver.tomcat.threads.min-spare=1");
        return running(
                        java,
                        Program.ofServer(
                                "sentinel-dashboard",
                                "dev.cartwheel.servers.dashboard.DashboardMain"))
                .in(Map.of("AUTH_USERNAME", USER, "AUTH_PASSWORD", password));
    }

    @Override
    protected boolean answers() {
        return Loopback.answersOk(port(), "/version");
    }
}
