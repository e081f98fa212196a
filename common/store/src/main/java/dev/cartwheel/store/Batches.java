package dev.cartwheel.store;

import static java.util.Objects.requireNonNullElse;

import java.util.Collection;
import java.util.function.BiConsumer;
import org.apache.ibatis.exceptions.PersistenceException;
import org.apache.ibatis.session.ExecutorType;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.mybatis.spring.SqlSessionTemplate;
import org.springframework.dao.support.PersistenceExceptionTranslator;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Runs a mapper's one-row statement for many rows, in the caller's transaction. The driver joins
 * inserts into multi-row statements, which costs far less than building one with {@code foreach}.
 */
public final class Batches {
    private final SqlSessionFactory sessions;
    private final PersistenceExceptionTranslator translator;

    Batches(SqlSessionTemplate template) {
        this.sessions = template.getSqlSessionFactory();
        this.translator = template.getPersistenceExceptionTranslator();
    }

    public <M, T> void run(Class<M> mapperType, Collection<T> rows, BiConsumer<M, T> statement) {
        if (!TransactionSynchronizationManager.isActualTransactionActive()) {
            throw new IllegalStateException("A batch must run inside a transaction");
        }
        if (rows.isEmpty()) {
            return;
        }
        try (SqlSession session = sessions.openSession(ExecutorType.BATCH)) {
            M mapper = session.getMapper(mapperType);
            rows.forEach(row -> statement.accept(mapper, row));
            session.flushStatements();
        } catch (PersistenceException e) {
            throw requireNonNullElse(translator.translateExceptionIfPossible(e), e);
        }
    }
}
