package dev.cartwheel.store;

/** Stores one piece of work, and returns once it is on disk. */
public interface Committer<I, O> {
    O commit(I work);
}
