package dev.cartwheel.servers.kafka;

import kafka.Kafka;
import kafka.tools.StorageTool;

/**
 * Formats the storage if it is new and runs the broker, in one JVM where Kafka's scripts take two.
 */
public final class KafkaMain {
    private static final String CLUSTER_ID = "Y2FydHdoZWVsLWxvY2FsIQ";

    private KafkaMain() {}

    /** The only argument is the settings file. */
    public static void main(String[] args) {
        String[] format = {"format", "--ignore-formatted", "-t", CLUSTER_ID, "-c", args[0]};
        int status = StorageTool.execute(format, System.out);
        if (status != 0) System.exit(status);
        Kafka.main(args);
    }
}
