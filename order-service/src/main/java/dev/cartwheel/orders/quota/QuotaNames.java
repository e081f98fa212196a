package dev.cartwheel.orders.quota;

/** The allowances that orders count against. */
public final class QuotaNames {
    private QuotaNames() {}

    public static String unpaidOrders(String customer) {
        return "unpaid/" + customer;
    }

    public static String saleUnits(String saleId) {
        return "sale/" + saleId + "/units";
    }

    public static String saleUnitsOf(String saleId, String customer) {
        return "sale/" + saleId + "/buyer/" + customer;
    }

    /**
     * An allowance of nothing. Using it up is how a version of a sale is shut, atomically with
     * admitting orders.
     */
    public static String saleDoor(String saleId, int version) {
        return "sale/" + saleId + "/door/" + version;
    }
}
