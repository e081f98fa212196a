package dev.cartwheel.launcher.jt808;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecodeTest {
    private static final String HEARTBEAT = "7e000200000139000000010008337e";
    private static final String DECODED =
            """
            {"messageId":"0x0002","name":"Heartbeat","version":"2013","terminal":"013900000001","serial":8,"body":{}}\
            """;

    private record Run(int status, List<String> lines) {}

    private static Run decode(String input) throws IOException {
        var out = new ByteArrayOutputStream();
        int status =
                new Decode()
                        .run(
                                new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
                                new PrintStream(out, true, StandardCharsets.US_ASCII));
        return new Run(status, out.toString(StandardCharsets.UTF_8).lines().toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEARTBEAT,
                "\uFEFF  7E 00 02 00 00 01 39 00 00 00 01 00 08 33 7E \r\n\r\n",
                "7e00 0200\t0001\u00a03900\u30000000 0100 0833 7e\r",
                "7e:00:02:00:00:01:39:00:00:00:01:00:08:33:7e",
                "7E-00-02-00-00-01-39-00-00-00-01-00-08-33-7E",
                "{0x7e, 0x0, 0x2, 0x0, 0x0, 0x1, 0x39, 0x0, 0x0, 0x0, 0x1, 0x0, 0x8, 0x33, 0x7e};",
                "\\x7e\\x00\\x02\\x00\\x00\\x01\\x39\\x00\\x00\\x00\\x01\\x00\\x08\\x33\\x7e",
                "\"0x" + HEARTBEAT + "\",",
                "00020000013900000001000833"
            })
    void hexIsReadAsPeoplePasteIt(String input) throws IOException {
        assertThat(decode(input)).isEqualTo(new Run(0, List.of(DECODED)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
                    7e0                            | the number of hex digits is odd
                    7e0g                           | 'g' (U+0067) is not a hex digit
                    7e7e                           | there is nothing between the delimiters
                    7e000200000139000000010008347e | the checksum is wrong
                    7e0200000001390000000100083 37e | alarm needs 4 bytes but has 0
                    7e0200001c0139000000010007000000000000000301cd9410067e1234001401c8005a250601083000a87e | the body is not as long as the header says
                    """)
    void aBadLineGivesOneErrorAndTheNextIsRead(String line, String error) throws IOException {
        Run run = decode("\r\n" + line + "\r\n" + HEARTBEAT);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.lines()).hasSize(2).endsWith(DECODED);
        assertThat(run.lines().getFirst())
                .startsWith("{\"error\":\"" + error)
                .endsWith("\"line\":2}");
    }

    @Test
    void anEndlessLineIsRefused() throws IOException {
        assertThat(decode("0".repeat(3 * Decode.MAX_LINE) + "\n" + HEARTBEAT).lines())
                .containsExactly(
                        "{\"error\":\"the line is longer than 1048576 characters\",\"line\":1}",
                        DECODED);
    }

    @Test
    void joinedFramesAreEachDecoded() throws IOException {
        assertThat(decode(HEARTBEAT + HEARTBEAT).lines()).containsExactly(DECODED, DECODED);
    }

    @Test
    void textIsPrintedInUtf8WhateverTheLocale() throws IOException {
        assertThat(decode("7e83000005013900000001000004b2e2cad4f57e").lines().getFirst())
                .endsWith("\"body\":{\"flags\":4,\"text\":\"测试\"}}");
    }

    @Test
    void theLastPieceShowsTheWholeMessage() throws IOException {
        Run run =
                decode(
                        """
                        7e0801202c013900000001000a000300010000000900000001000000000000000301cd9410072957f0001401c8005a250601083000ffd8000102030405457e
                        7e08012014013900000001000b00030002060708090a0b0c0d0e0f101112131415161718190e7e
                        7e08012010013900000001000d000300031a1b1c1d1e1f2021222324252627ffd92a7e
                        """);

        assertThat(run.lines().get(1))
                .contains("\"packageTotal\":3,\"packageIndex\":2")
                .doesNotContain("reassembled");
        assertThat(run.lines().get(2)).contains("\"reassembled\":{\"mediaId\":9,", "2627ffd9\"}}");
    }
}
