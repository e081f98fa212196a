package dev.cartwheel.orders;

import java.util.List;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.cloud.openfeign.EnableFeignClients;

@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
@EnableFeignClients
public class OrderService {
    private static final List<String> ROLES = List.of("all", "sale");

    OrderService(@Value("${cartwheel.role:all}") String role) {
        if (!ROLES.contains(role)) {
            throw new IllegalArgumentException(
                    "cartwheel.role must be one of " + ROLES + ", not " + role);
        }
    }

    public static void main(String[] args) {
        SpringApplication.run(OrderService.class, args);
    }
}
