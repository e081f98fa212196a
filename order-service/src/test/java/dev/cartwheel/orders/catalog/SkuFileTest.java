package dev.cartwheel.orders.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cartwheel.web.csv.CsvReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SkuFileTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    19.99       | CNY | 1999    | CNY
                    ￥１９.９      | ｃｎｙ | 1990    | CNY
                    19.9元       | RMB | 1990    | CNY
                    $1,299.00   | USD | 129900  | USD
                    1\u00a0299,5 € | EUR | 129950  | EUR
                    12,50 zł    | PLN | 1250    | PLN
                    CHF 1’200.5 | CHF | 120050  | CHF
                    1980.00     | JPY | 1980    | JPY
                    1.234       | KWD | 1234    | KWD
                    0           | CNY | 0       | CNY
                    """)
    void aPriceBecomesMinorUnits(String price, String currency, long amount, String code)
            throws IOException {
        assertThat(read("A", price, currency))
                .containsExactly(new Sku("A", "壶", amount, code, true));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    A        | $5                  | CNY | price is '$5', and $ is not a sign of CNY
                    A        | 5万                  | CNY | price is '5万', and 万 is not a sign of CNY
                    A        | 19.5                | JPY | price is '19.5', and must have at most 0 decimals
                    A        | 1,980               | JPY | price is '1,980', which could mean 1980 or 1.98
                    A        | -5                  | CNY | price is '-5', and must not be negative
                    A        | (5.00)              | CNY | price is '(5.00)', and must be a plain number
                    A        | free                | CNY | price is 'free', and must be a plain number
                    A        | n/a                 | CNY | price is 'n/a', and must be a plain number
                    A        | 92233720368547758.08 | CNY | price is '92233720368547758.08', which is too large
                    A        | 5                   | $   | currency is '$', and must be an ISO 4217 code
                    6.90E+12 | 5                   | CNY | sku is '6.90E+12', which a spreadsheet has rounded
                    A B      | 5                   | CNY | sku is 'A B', and must be 1 to 64 letters
                    """)
    void aDoubtfulCellIsRefused(String sku, String price, String currency, String error) {
        assertThatThrownBy(() -> read(sku, price, currency))
                .hasMessageStartingWith("rows[2]." + error)
                .hasMessageNotContaining("more)");
    }

    private static List<Sku> read(String sku, String price, String currency) throws IOException {
        String file = "商品编码,商品名称,单价,币种\n%s,壶,\"%s\",%s\n".formatted(sku, price, currency);
        return CsvReader.read(
                        new ByteArrayInputStream(file.getBytes(UTF_8)),
                        UTF_8,
                        SkuFile.table(null),
                        1)
                .stream()
                .map(SkuFile.Entry::sku)
                .toList();
    }
}
