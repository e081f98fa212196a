package dev.cartwheel.launcher;

import dev.cartwheel.launcher.audit.Audit;
import dev.cartwheel.launcher.demo.FlashSale;
import dev.cartwheel.launcher.demo.Payments;
import dev.cartwheel.launcher.demo.Rush;
import dev.cartwheel.launcher.demo.Shop;
import dev.cartwheel.launcher.demo.Vans;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Stack;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description =
                "Start everything, place thousands of orders, run a flash sale, deliver by van, and audit.")
final class Demo implements Callable<Integer> {
    private static final int MAX_ORDERS = 200_000;

    @Option(names = "--orders", paramLabel = "N", description = "How many (default: 5000).")
    int orders = 5000;

    @Override
    public Integer call() {
        Options.requireFromOneTo("--orders", orders, MAX_ORDERS);
        Stack stack = Stack.fromEnvironment().with(Plan::withOffsetFromEnvironment);
        stack.up(System.err::println);
        var shop = new Shop(stack);
        new Rush(shop).play(orders);
        new Payments(shop).play();
        new Vans(stack, shop).play(new FlashSale(shop).play());

        Audit.Report audit = Audit.run(stack, System.err::println);
        System.out.printf("%n%s%n", audit);
        Up.printAddresses(stack);
        return audit.passed() ? 0 : 1;
    }
}
