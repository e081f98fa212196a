package dev.cartwheel.gateway;

import java.util.Properties;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
public class GatewayApplication {

    public static void main(String[] args) {
        Properties system = System.getProperties();
        // More event loops than cores only take turns, each finding less to do when it wakes.
        system.putIfAbsent(
                "reactor.netty.ioWorkerCount",
                Integer.toString(Runtime.getRuntime().availableProcessors()));
        // It records stack traces for a sample of buffers. The tests run with it at its strictest.
        system.putIfAbsent("io.netty.leakDetection.level", "disabled");
        SpringApplication.run(GatewayApplication.class, args);
    }
}
