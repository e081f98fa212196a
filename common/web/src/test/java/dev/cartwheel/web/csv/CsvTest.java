package dev.cartwheel.web.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.cartwheel.web.Problem;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    private static final Charset GBK = Charset.forName("GBK");
    private static final Column CODE = Column.required("partCode", "编码");
    private static final Column NAME = Column.required("name", "名称");
    private static final Column WEIGHT = Column.required("weight", "重量");
    private static final List<Part> PARTS =
            List.of(new Part("007", "水壶, 1.5 L", 19.5), new Part("B", "Mug", 1200));

    private DecimalMark stated;
    private int places = 2;

    record Part(String code, String name, double weight) {}

    @ParameterizedTest
    @ValueSource(
            strings = {
                "partCode,name,weight\n007,\"水壶, 1.5 L\",19.5\nB,Mug,1200",
                "\uFEFF\"partCode\",name,weight\r\n007,\"水壶, 1.5 L\",19.5\r\nB,Mug,\"1,200.00\"\r\n",
                "partCode,name,weight\r007,\"水壶, 1.5 L\",19.5\rB,Mug,1200\r",
                "sep=;\nPART CODE;Name*;WEIGHT\n007;水壶, 1.5 L;19,50\nB;Mug;1.200,00\n",
                "weight\tnote\tname\tpart_code\n19.5\t\t水壶, 1.5 L\t007\n1 200\tnew\tMug\tB\n",
                "\"Spring\" parts,,\n\n编码,名称,重量\n,,\n=\"007\",\"水壶, 1.5 L\",19.5\n\nB,Mug,1200,,\n,,\n",
                "partCode, name, weight\n'007, \"水壶, 1.5 L\" , 19.5\n\u00a0B\u3000, Mug, 1200\n",
                "partCode;name;weight\n007;水壶, 1.5 L;19.5\nB;Mug;1200\npartCode;name;weight\nB;Mug;1200.0\n"
            })
    void waysOfSavingOneTableReadAlike(String file) throws IOException {
        assertThat(read(file.getBytes(UTF_8), UTF_8)).isEqualTo(PARTS);
    }

    @Test
    void theCharsetIsTheStatedOneAndOtherBytesAreRefusedWithTheirRow() throws IOException {
        String file =
                "partCode;name;weight\n" + "B;Mug;1200\n".repeat(9000) + "007;水壶, 1.5 L;19.5\n";

        assertThat(read(file.getBytes(GBK), GBK)).isEqualTo(PARTS.reversed());
        assertThat(refusal(file.getBytes(GBK)))
                .singleElement()
                .asString()
                .startsWith("rows[9002] is not UTF-8 text");
        assertThat(refusal("\n编码,名称,重量\n".getBytes(GBK)))
                .singleElement()
                .asString()
                .startsWith("rows[2] is not UTF-8 text");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
                    ``                                                | rows[1] must be a header that names the columns; missing: partCode, name, weight
                    Parts/partCode;name;mass/A;a;1                    | rows[2] must be a header that names the columns; missing: weight
                    partCode,name,weight,重量/A,a,1,2                  | rows[1] has two columns for weight
                    A,a,1/partCode,name,weight/B,b,2                  | rows[1] is data above the header
                    partCode,name,weight/A,a,1/B,b,12,50              | rows[3] has 4 cells and the header has 3
                    partCode,name,weight,note/A,a,12,50,              | rows[2] has 5 cells and the header has 4
                    partCode,name,weight/A,"two/lines",1/B,"b,2/C,c,3 | rows[3] has a quoted cell that does not end
                    partCode,name,weight/A,a,1//A,a,2                 | rows[4].partCode is 'A', which row 2 has with other values
                    partCode,name,weight/1.38E+10,a,1                 | rows[2].partCode is '1.38E+10', which a spreadsheet has rounded
                    partCode;name;weight/1,38E+10;a;1                 | rows[2].partCode is '1,38E+10', which a spreadsheet has rounded
                    partCode,name,weight/A,a                          | rows[2].weight is required
                    partCode,name,weight/A,a,1.234                    | rows[2].weight is '1.234', which could mean 1.234 or 1234
                    partCode;name;weight/A;a;12,500                   | rows[2].weight is '12,500', which could mean 12500 or 12.5
                    partCode,name,weight/A,a,0.125                    | rows[2].weight is '0.125', and must have at most 2 decimals
                    partCode,name,weight/A,a,1.2E+3                   | rows[2].weight is '1.2E+3', and must be a plain number
                    partCode,name,weight/A,a,12.05.2027               | rows[2].weight is '12.05.2027', and must be a plain number
                    partCode;name;weight/A;a;1,2.5                    | rows[2].weight is '1,2.5', and must be a plain number
                    """)
    void whatIsDoubtfulIsRefusedWithItsRowAndCause(String file, String error) {
        assertThat(refusal(file.replace('/', '\n').getBytes(UTF_8)))
                .singleElement()
                .asString()
                .startsWith(error);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
                    1.234        | COMMA | 2 | 1234
                    1,234        | POINT | 2 | 1234
                    12,500       | COMMA | 2 | 12.5
                    1.234        |       | 3 | 1.234
                    1,234,567    |       | 2 | 1234567
                    12,34,567.50 |       | 2 | 1234567.5
                    1'234.5      |       | 2 | 1234.5
                    .5           |       | 2 | 0.5
                    19.9900      |       | 2 | 19.99
                    """)
    void aNumberWithOneMeaningIsRead(String cell, DecimalMark mark, int decimals, double value)
            throws IOException {
        stated = mark;
        places = decimals;

        assertThat(read(("partCode,name,weight\nA,a,\"" + cell + "\"").getBytes(UTF_8), UTF_8))
                .containsExactly(new Part("A", "a", value));
    }

    @Test
    void refusalsStopAtAHundredErrorsAndAtTheRowLimit() {
        assertThat(refusal(("partCode,name,weight\n" + "A,a,x\n".repeat(500)).getBytes(UTF_8)))
                .hasSize(100);
        assertThat(refusal("partCode,name,weight\nA,a,1\nB,b,1\nC,c,1\n".getBytes(UTF_8)))
                .containsExactly("body must have at most 2 rows; split the file");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
                    =1+1     | '=1+1
                    +86 Mug  | '+86 Mug
                    -2       | '-2
                    @SUM(A1) | '@SUM(A1)
                    ＝1       | '＝1
                    Mug;=1+1 | Mug;'=1+1
                    '=1      | ''=1
                    Mug-2    | Mug-2
                    """)
    void textNeverBecomesAFormulaAndComesBackUnchanged(String text, String written)
            throws IOException {
        var file = new ByteArrayOutputStream();
        var csv = new CsvWriter(file, List.of("partCode", "name", "weight", "small", "none"));
        csv.row("A", text, -2.5, 1e-4, null);
        csv.flush();

        assertThat(file.toString(UTF_8).replace("\"", ""))
                .endsWith("\r\nA," + written + ",-2.5,0.0001,\r\n");
        assertThat(read(file.toByteArray(), UTF_8)).containsExactly(new Part("A", text, -2.5));
    }

    private List<Part> read(byte[] file, Charset charset) throws IOException {
        var table = new Table<>(List.of(CODE, NAME, WEIGHT), this::partOf, Part::code);
        return CsvReader.read(new ByteArrayInputStream(file), charset, table, 2);
    }

    private Part partOf(Row row) {
        BigDecimal weight = row.decimal(WEIGHT, row.text(WEIGHT), places, stated);
        return new Part(
                row.identifier(CODE), row.text(NAME), weight == null ? 0 : weight.doubleValue());
    }

    private List<String> refusal(byte[] file) {
        return catchThrowableOfType(Problem.class, () -> read(file, UTF_8)).errors().stream()
                .map(error -> error.field() + " " + error.message())
                .toList();
    }
}
