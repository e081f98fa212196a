package dev.cartwheel.events;

/** Checks shared by the constructors of events. */
final class Rules {
    private Rules() {}

    static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException(rule);
        }
    }

    static void requireSale(String saleId, int version) {
        require(Skus.isValid(saleId), "saleId " + Skus.RULE);
        require(version > 0, "version must be positive");
    }

    static void requireGeofence(String id, long version) {
        require(Skus.isValid(id), "id " + Skus.RULE);
        require(version > 0, "version must be positive");
    }

    static void requireOrder(long orderId, int version) {
        require(orderId > 0, "orderId must be positive");
        require(version > 0, "version must be positive");
    }
}
