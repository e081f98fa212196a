package dev.cartwheel.servers.dashboard;

import com.alibaba.csp.sentinel.dashboard.DashboardApplication;
import org.springframework.boot.Banner;
import org.springframework.boot.builder.SpringApplicationBuilder;

/** The dashboard without its own main method's step of monitoring itself. */
public final class DashboardMain {
    private DashboardMain() {}

    public static void main(String[] args) {
        new SpringApplicationBuilder(DashboardApplication.class)
                .bannerMode(Banner.Mode.OFF)
                .run(args);
    }
}
