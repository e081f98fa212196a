package dev.cartwheel.bench.harness;

/** Work that Cartwheel and a baseline both do. */
public interface Benchmark {

    /** Its name on the command line. */
    String name();

    /** Sets both sides up. What is started on the workbench is stopped afterwards. */
    Comparison prepare(Workbench workbench);
}
