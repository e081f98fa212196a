package dev.cartwheel.runtime;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.env.DefaultPropertiesPropertySource;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.core.Ordered;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.Environment;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/**
 * Loads each module's {@code META-INF/cartwheel-defaults.yaml} below every other source of
 * settings, and turns Nacos on if it has an address.
 */
final class Defaults implements EnvironmentPostProcessor, Ordered {

    static final String NACOS_ADDRESS = "cartwheel.nacos.address";
    static final String SERVICE_NAME = "spring.application.name";

    /** Before Spring reads application.yaml and follows imports, as Nacos is one of those. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE + 6;
    }

    @Override
    public void postProcessEnvironment(
            ConfigurableEnvironment environment, SpringApplication application) {
        Map<String, Object> defaults = load("classpath*:META-INF/cartwheel-defaults.yaml");
        String nacos = environment.getProperty(NACOS_ADDRESS, "");
        if (!nacos.isBlank()) {
            defaults.putAll(nacosSettings(nacos, environment));
        }
        // Defaults given to SpringApplication in code are more specific than a module's.
        if (environment.getPropertySources().get(DefaultPropertiesPropertySource.NAME)
                instanceof EnumerablePropertySource<?> given) {
            copy(given, defaults);
        }
        DefaultPropertiesPropertySource.addOrMerge(defaults, environment.getPropertySources());
    }

    private static Map<String, Object> nacosSettings(String address, Environment environment) {
        // The client would take over logging and write files in the user's home, and it starts
        // before Spring has applied any log level.
        System.setProperty("nacos.logging.default.config.enabled", "false");
        LoggingSystem.get(Defaults.class.getClassLoader())
                .setLogLevel("com.alibaba.nacos", LogLevel.OFF);

        Map<String, Object> settings = load("classpath:META-INF/cartwheel-nacos.yaml");
        // Installations on one machine must not read each other's remembered instances.
        settings.put(
                "spring.cloud.nacos.discovery.naming-cache-registry-dir",
                address.replaceAll("\\W", "_"));
        // Spring resolves this import before it reads application.yaml, where the name is.
        String service =
                environment.containsProperty(SERVICE_NAME)
                        ? environment.getRequiredProperty(SERVICE_NAME)
                        : String.valueOf(load("classpath:application.yaml").get(SERVICE_NAME));
        settings.put(
                "spring.config.import",
                nacosDocumentsOf(service).stream()
                        .map("optional:nacos:"::concat)
                        .collect(joining(",")));
        return settings;
    }

    /** A later one overrides an earlier one. */
    static List<String> nacosDocumentsOf(String service) {
        return List.of("cartwheel.yaml", service + ".yaml");
    }

    private static Map<String, Object> load(String pattern) {
        Map<String, Object> settings = new LinkedHashMap<>();
        try {
            for (Resource file : new PathMatchingResourcePatternResolver().getResources(pattern)) {
                for (var document : new YamlPropertySourceLoader().load(pattern, file)) {
                    copy((EnumerablePropertySource<?>) document, settings);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + pattern, e);
        }
        return settings;
    }

    private static void copy(EnumerablePropertySource<?> from, Map<String, Object> to) {
        for (String name : from.getPropertyNames()) {
            to.put(name, from.getProperty(name));
        }
    }
}
