package dev.cartwheel.store;

import com.baomidou.mybatisplus.autoconfigure.ConfigurationCustomizer;
import com.baomidou.mybatisplus.core.incrementer.IdentifierGenerator;
import dev.cartwheel.id.MySqlWorkerStore;
import dev.cartwheel.id.Snowflake;
import dev.cartwheel.web.servlet.ProblemTranslator;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import javax.sql.DataSource;
import org.apache.ibatis.annotations.Mapper;
import org.mybatis.spring.SqlSessionTemplate;
import org.mybatis.spring.annotation.MapperScan;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;

/**
 * Gives a service its ids, leases, background loops and every mapper under {@code dev.cartwheel}.
 */
@AutoConfiguration(
        beforeName = "com.baomidou.mybatisplus.autoconfigure.MybatisPlusAutoConfiguration")
@MapperScan(basePackages = "dev.cartwheel", annotationClass = Mapper.class)
public class StoreConfiguration {
    /** Milliseconds, as the columns hold them, so that a reply equals what is read back later. */
    @Bean
    Clock clock() {
        return Clock.tickMillis(ZoneOffset.UTC);
    }

    @Bean
    @DependsOnDatabaseInitialization
    Snowflake snowflake(
            DataSource database,
            Clock clock,
            @Value("${cartwheel.ids.data-center}") int dataCenter) {
        return Snowflake.start(
                new MySqlWorkerStore(database), dataCenter, Snowflake.DEFAULT_LEASE, clock);
    }

    @Bean
    IdentifierGenerator identifierGenerator(Snowflake ids) {
        return _ -> ids.nextId();
    }

    @Bean
    Batches batches(SqlSessionTemplate template) {
        return new Batches(template);
    }

    @Bean
    RecordRows recordRows() {
        return new RecordRows();
    }

    @Bean
    ConfigurationCustomizer instantColumn() {
        return mybatis ->
                mybatis.getTypeHandlerRegistry().register(Instant.class, new InstantColumn());
    }

    @Bean
    Leases leases(LeaseMapper mapper) {
        return new Leases(mapper);
    }

    @Bean
    Loops loops(@Value("${cartwheel.shared-work:true}") boolean takesSharedWork) {
        return new Loops(takesSharedWork);
    }

    @Bean
    ProblemTranslator storeProblems() {
        return new StoreProblems();
    }
}
