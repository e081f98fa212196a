package dev.cartwheel.orders.catalog;

import dev.cartwheel.events.Skus;
import dev.cartwheel.orders.money.Money;
import dev.cartwheel.orders.money.MoneyInput;
import dev.cartwheel.web.csv.Column;
import dev.cartwheel.web.csv.DecimalMark;
import dev.cartwheel.web.csv.Row;
import dev.cartwheel.web.csv.Table;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Currency;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the rows of an imported file say. */
final class SkuFile {
    private static final Column SKU = Column.required("sku", "SKU编码", "商品编码", "商品编号", "货号");
    private static final Column NAME = Column.required("name", "名称", "商品名称", "品名");
    private static final Column PRICE = Column.required("price", "价格", "单价", "售价");
    private static final Column CURRENCY = Column.required("currency", "币种", "货币");
    private static final Column ACTIVE = Column.optional("active", "上架");

    private static final Set<String> YUAN = Set.of("RMB", "人民币");
    private static final Pattern UNIT_AND_NUMBER =
            Pattern.compile("([\\p{L}\\p{Sc}]*) ?(.*?) ?([\\p{L}\\p{Sc}]*)", Pattern.DOTALL);
    private static final int LONGEST_PRICE = 50;
    private static final Map<Currency, Set<String>> SIGNS = new ConcurrentHashMap<>();

    /**
     * @param statesActive if not, a SKU that exists stays on or off sale as it was
     */
    record Entry(Sku sku, boolean statesActive) {}

    private SkuFile() {}

    static Table<Entry> table(@Nullable DecimalMark mark) {
        return new Table<>(
                List.of(SKU, NAME, PRICE, CURRENCY, ACTIVE),
                row -> read(row, mark),
                entry -> entry.sku().sku());
    }

    private static Entry read(Row row, @Nullable DecimalMark mark) {
        String sku = row.identifier(SKU);
        if (!Skus.isValid(sku)) {
            row.refuse(SKU, "and " + Skus.RULE);
        }
        String name = row.violations().text(NAME.name(), row.text(NAME), Sku.LONGEST_NAME);
        Money price = priceOf(row, mark);
        Boolean active = row.flag(ACTIVE);
        return new Entry(
                new Sku(sku, name, price.amount(), price.currency(), active == null || active),
                active != null);
    }

    private static Money priceOf(Row row, @Nullable DecimalMark mark) {
        String given = plain(row.text(CURRENCY)).toUpperCase(Locale.ROOT);
        String code = YUAN.contains(given) ? "CNY" : given;
        if (!MoneyInput.isCurrency(code)) {
            row.refuse(CURRENCY, "and must be an ISO 4217 code, such as CNY");
            return new Money(0, "");
        }
        Currency currency = Currency.getInstance(code);
        int places = Math.max(0, currency.getDefaultFractionDigits());
        BigDecimal major = row.decimal(PRICE, withoutUnit(row, currency), places, mark);
        BigDecimal minor = major == null ? BigDecimal.ZERO : major.movePointRight(places);
        if (minor.signum() < 0) {
            row.refuse(PRICE, "and must not be negative");
        } else if (minor.toBigInteger().bitLength() >= Long.SIZE) {
            row.refuse(PRICE, "which is too large");
        }
        return new Money(minor.longValue(), currency.getCurrencyCode());
    }

    private static String withoutUnit(Row row, Currency currency) {
        String text = row.text(PRICE);
        Matcher parts = UNIT_AND_NUMBER.matcher(plain(text));
        if (text.length() > LONGEST_PRICE
                || !parts.matches()
                || parts.group(2).chars().noneMatch(Character::isDigit)) {
            return text;
        }
        for (String unit : List.of(parts.group(1), parts.group(3))) {
            if (!unit.isEmpty()
                    && !SIGNS.computeIfAbsent(currency, SkuFile::signsOf).contains(unit)) {
                row.refuse(PRICE, "and " + unit + " is not a sign of " + currency);
            }
        }
        return parts.group(2);
    }

    /** How the currency is written abroad and at home: CNY, CN¥, ¥. */
    private static Set<String> signsOf(Currency currency) {
        Set<String> signs =
                new HashSet<>(List.of(currency.getCurrencyCode(), currency.getSymbol(Locale.US)));
        Set<String> countries = Locale.getISOCountries(Locale.IsoCountryCode.PART1_ALPHA2);
        Locale.availableLocales()
                .filter(home ->
                        countries.contains(home.getCountry())
                                && currency.equals(Currency.getInstance(home)))
                .forEach(home -> signs.add(plain(currency.getSymbol(home))));
        signs.addAll(
                switch (currency.getCurrencyCode()) {
                    case "CNY" -> List.of("元", "RMB");
                    case "JPY" -> List.of("円");
                    default -> List.<String>of();
                });
        return signs;
    }

    /** Full-width digits and signs become plain ones, and so do the spaces between thousands. */
    private static String plain(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC);
    }
}
