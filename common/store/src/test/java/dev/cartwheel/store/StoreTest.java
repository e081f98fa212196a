package dev.cartwheel.store;

import dev.cartwheel.servers.FaultProxy;
import dev.cartwheel.servers.Schema;
import dev.cartwheel.servers.TestServers;
import java.security.SecureRandom;
import java.util.Base64;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.springframework.transaction.support.TransactionTemplate;

/** One application for all of this module's tests, reaching MySQL through a proxy that can fail. */
@SpringBootTest(
        classes = StoreTest.Application.class,
        webEnvironment = SpringBootTest.WebEnvironment.NONE,
        properties = {"spring.application.name=store-test", "cartwheel.ids.data-center=0"})
abstract class StoreTest {
    static final FaultProxy LINK = FaultProxy.to(TestServers.mysql().port());

    @Autowired JdbcTemplate sql;
    @Autowired TransactionTemplate transactions;

    @Configuration
    @EnableAutoConfiguration
    static class Application {}

    @DynamicPropertySource
    static void connect(DynamicPropertyRegistry settings) {
        Schema schema = TestServers.mysql().createSchema("store").through(LINK);
        settings.add("spring.datasource.url", schema::jdbcUrl);
        settings.add("spring.datasource.username", schema::user);
        settings.add("spring.datasource.password", schema::password);
        settings.add(
                "cartwheel.auth.key",
                () -> Base64.getEncoder().encodeToString(new SecureRandom().generateSeed(32)));
    }
}
