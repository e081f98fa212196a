package dev.cartwheel.launcher.demo;

import dev.cartwheel.auth.InstallationKey;
import dev.cartwheel.auth.Role;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Api.Stock;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.stack.Stack;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;

/** A shop fills its shelves, and a crowd asks for more than they hold. */
public final class Story {
    private static final int ORDERS_PER_CUSTOMER = 5;

    /** The shelves are sized for 1,000 orders, and grow with the crowd. */
    private record Product(String sku, String name, long priceFen, int unitsPerThousandOrders) {}

    private static final List<Product> PRODUCTS =
            List.of(
                    new Product("demo-kettle", "Cast-iron kettle 铸铁壶", 29900, 100),
                    new Product("demo-teapot", "Clay teapot 紫砂壶 🫖", 18800, 300),
                    new Product("demo-cup", "Celadon cup 青瓷杯", 3500, 800),
                    new Product("demo-tea", "Longjing tea 龙井茶", 8800, 800));

    private final Stack stack;
    private final Api operator;

    public Story(Stack stack) {
        this.stack = stack;
        this.operator = stack.operator();
    }

    public void play(int orders) {
        System.out.printf("%nStocking %d SKUs%n", PRODUCTS.size());
        for (Product product : PRODUCTS) {
            fillShelf(
                    product, Math.ceilDiv((long) orders * product.unitsPerThousandOrders(), 1000));
        }
        printStock();

        List<Api> customers = customers(Math.ceilDiv(orders, ORDERS_PER_CUSTOMER));
        var random = new Random();
        List<Rush.Purchase> purchases =
                IntStream.range(0, orders)
                        .mapToObj(
                                n ->
                                        new Rush.Purchase(
                                                customers.get(n % customers.size()),
                                                basket(random)))
                        .toList();
        System.out.printf(
                "%nPlacing %,d orders from %,d customers through the gateway, %d at a time%n",
                orders, customers.size(), Rush.CONCURRENCY);
        System.out.println(new Rush(purchases).run());

        System.out.printf(
                "%nStock afterwards; a reservation that is not paid in time returns to the shelf%n");
        printStock();
    }

    /** Tops up, since an earlier run may have left some. */
    private void fillShelf(Product product, long units) {
        operator.putSku(product.sku(), product.name(), product.priceFen());
        Reply stock = operator.get("/stock/" + product.sku());
        long available = stock.status() == 404 ? 0 : stock.as(Stock.class).available();
        if (available < units) operator.adjustStock(product.sku(), units - available);
    }

    /** New ones for each run, as a customer may hold only so many unpaid orders. */
    private List<Api> customers(int count) {
        String prefix = "demo-" + UUID.randomUUID().toString().substring(0, 8) + "-";
        InstallationKey key = stack.key();
        Api api = stack.api();
        return IntStream.rangeClosed(1, count)
                .mapToObj(n -> api.as(key.sign(prefix + n, Role.CUSTOMER, Duration.ofHours(1))))
                .toList();
    }

    private static List<Line> basket(Random random) {
        return random.ints(0, PRODUCTS.size())
                .distinct()
                .limit(random.nextInt(1, 3))
                .mapToObj(n -> new Line(PRODUCTS.get(n).sku(), random.nextInt(1, 3)))
                .toList();
    }

    private void printStock() {
        System.out.printf("  %-12s %10s %10s%n", "SKU", "available", "reserved");
        for (Product product : PRODUCTS) {
            Stock stock = operator.stock(product.sku());
            System.out.printf(
                    "  %-12s %,10d %,10d%n", stock.sku(), stock.available(), stock.reserved());
        }
    }
}
