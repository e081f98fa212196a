package dev.cartwheel.traffic;

import com.alibaba.csp.sentinel.log.LogTarget;
import com.alibaba.csp.sentinel.log.RecordLog;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts Sentinel's messages in the service's log; it would write files in the user's home. It
 * announces every class and rule that it loads, so its INFO is our DEBUG.
 */
@LogTarget(RecordLog.LOGGER_NAME)
public final class SentinelLog implements com.alibaba.csp.sentinel.log.Logger {
    private static final Logger LOG = LoggerFactory.getLogger(SentinelLog.class);

    @Override
    public void error(String format, Object... arguments) {
        LOG.error(format, arguments);
    }

    @Override
    public void error(String message, Throwable failure) {
        LOG.error(message, failure);
    }

    @Override
    public void warn(String format, Object... arguments) {
        LOG.warn(format, arguments);
    }

    @Override
    public void warn(String message, Throwable failure) {
        LOG.warn(message, failure);
    }

    @Override
    public void info(String format, Object... arguments) {
        LOG.debug(format, arguments);
    }

    @Override
    public void info(String message, Throwable failure) {
        LOG.debug(message, failure);
    }

    @Override
    public void debug(String format, Object... arguments) {
        LOG.trace(format, arguments);
    }

    @Override
    public void debug(String message, Throwable failure) {
        LOG.trace(message, failure);
    }

    @Override
    public void trace(String format, Object... arguments) {
        LOG.trace(format, arguments);
    }

    @Override
    public void trace(String message, Throwable failure) {
        LOG.trace(message, failure);
    }
}
