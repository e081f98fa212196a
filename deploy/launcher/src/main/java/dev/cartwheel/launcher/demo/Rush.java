package dev.cartwheel.launcher.demo;

import dev.cartwheel.launcher.api.Api.Line;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

/** A shop fills its shelves, and a crowd asks for more than they hold. */
public final class Rush {
    private static final int ORDERS_PER_CUSTOMER = 5;
    private static final int PAY_WITHIN_SECONDS = 900;

    /** The shelves are sized for 1,000 orders, and grow with the crowd. */
    private record Product(String sku, String name, long priceFen, int unitsPerThousandOrders) {}

    private static final List<Product> PRODUCTS =
            List.of(
                    new Product("demo-kettle", "Cast-iron kettle 铸铁壶", 29900, 100),
                    new Product("demo-teapot", "Clay teapot 紫砂壶 🫖", 18800, 300),
                    new Product("demo-cup", "Celadon cup 青瓷杯", 3500, 800),
                    new Product("demo-tea", "Longjing tea 龙井茶", 8800, 800));

    private final Shop shop;

    public Rush(Shop shop) {
        this.shop = shop;
    }

    public void play(int orders) {
        List<String> skus = PRODUCTS.stream().map(Product::sku).toList();
        System.out.printf("%nStocking %d SKUs%n", skus.size());
        for (Product product : PRODUCTS) {
            long units = Math.ceilDiv((long) orders * product.unitsPerThousandOrders(), 1000);
            shop.fillShelf(product.sku(), product.name(), product.priceFen(), units);
        }
        shop.printStock(skus);

        int customers = Math.ceilDiv(orders, ORDERS_PER_CUSTOMER);
        System.out.printf(
                "%nPlacing %,d orders from %,d customers through the gateway, %d at a time%n",
                orders, customers, Crowd.CONCURRENCY);
        Crowd.run(
                orders,
                n ->
                        shop.order(shop.customer(n % customers), basket(), PAY_WITHIN_SECONDS)
                                .status());
        shop.printStock(skus);
    }

    private static List<Line> basket() {
        Random random = ThreadLocalRandom.current();
        return random.ints(0, PRODUCTS.size())
                .distinct()
                .limit(random.nextInt(1, 3))
                .mapToObj(n -> new Line(PRODUCTS.get(n).sku(), random.nextInt(1, 3)))
                .toList();
    }
}
