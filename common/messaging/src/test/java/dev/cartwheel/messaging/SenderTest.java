package dev.cartwheel.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;

class SenderTest {
    @Test
    void aFaultOfTheAccountOrTheBrokerIsNotBlamedOnTheRecord() {
        assertThat(
                        Stream.of(
                                        Errors.SASL_AUTHENTICATION_FAILED,
                                        Errors.CLUSTER_AUTHORIZATION_FAILED,
                                        Errors.UNKNOWN_SERVER_ERROR,
                                        Errors.OUT_OF_ORDER_SEQUENCE_NUMBER,
                                        Errors.NOT_ENOUGH_REPLICAS)
                                .map(Errors::exception))
                .noneMatch(Sender::isRefusal);
        assertThat(
                        Stream.of(
                                        Errors.MESSAGE_TOO_LARGE,
                                        Errors.RECORD_LIST_TOO_LARGE,
                                        Errors.INVALID_RECORD)
                                .map(Errors::exception))
                .allMatch(Sender::isRefusal);
    }
}
