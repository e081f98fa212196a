package dev.cartwheel.orders.catalog;

import org.jspecify.annotations.Nullable;

/**
 * What MySQL said about a SKU, as either cache keeps it.
 *
 * @param sku null if there was none
 * @param version it reflects every write up to this catalogue version
 */
record Snapshot(@Nullable Sku sku, long version) {}
