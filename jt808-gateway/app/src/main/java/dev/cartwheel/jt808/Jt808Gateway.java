package dev.cartwheel.jt808;

import dev.cartwheel.jt808.fleet.FleetSettings;
import dev.cartwheel.jt808.fleet.Roles;
import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.server.Registry;
import dev.cartwheel.jt808.server.ServerSettings;
import dev.cartwheel.jt808.server.TerminalServer;
import dev.cartwheel.messaging.Sender;
import dev.cartwheel.store.Loops;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Profile;

@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties({ServerSettings.class, FleetSettings.class})
public class Jt808Gateway {
    Jt808Gateway(@Value("${cartwheel.role:all}") String role) {
        if (!Roles.NAMES.contains(role)) {
            throw new IllegalArgumentException(
                    "cartwheel.role must be one of " + Roles.NAMES + ", not " + role);
        }
    }

    public static void main(String[] args) {
        SpringApplication.run(Jt808Gateway.class, args);
    }

    /** The place to register a vendor's messages, items and parameters. */
    @Bean
    Protocol protocol() {
        return Protocol.standard();
    }

    @Bean
    @Profile(Roles.SERVER)
    TerminalServer terminalServer(
            ServerSettings settings,
            Protocol protocol,
            Registry registry,
            Sender sender,
            Loops loops,
            Clock clock,
            MeterRegistry metrics) {
        return new TerminalServer(settings, protocol, registry, sender, loops, clock, metrics);
    }
}
