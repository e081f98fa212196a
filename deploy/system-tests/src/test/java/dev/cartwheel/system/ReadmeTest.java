package dev.cartwheel.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadmeTest {
    private static final Pattern SHELL = Pattern.compile("```sh\n(API=.*?)```", Pattern.DOTALL);
    private static final Pattern LINK = Pattern.compile("]\\(([^):#]+)[^):]*\\)");

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "README.zh-CN.md"})
    void theFirstOrderIsReserved(String readme) throws IOException {
        Stack stack = SharedStack.get();
        String example =
                SHELL.matcher(Files.readString(Checkout.root().resolve(readme)))
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group(1);

        String out =
                new Cli(stack)
                        .shell(example.replace("http://127.0.0.1:8080", stack.gateway().toString()))
                        .success();

        assertThat(out).contains("\"status\":\"RESERVED\"").doesNotContain("\"code\"");
    }

    @Test
    void everyPageOfTheManualIsListedAndEveryLinkLeadsToAFile() throws IOException {
        Path root = Checkout.root();
        List<Path> readmes = List.of(root.resolve("README.md"), root.resolve("README.zh-CN.md"));
        List<Path> pages;
        try (Stream<Path> files = Files.list(root.resolve("docs"))) {
            pages = files.filter(file -> file.toString().endsWith(".md")).toList();
        }

        for (Path readme : readmes) assertThat(links(readme)).containsAll(pages);
        for (Path page : Stream.concat(readmes.stream(), pages.stream()).toList()) {
            assertThat(links(page)).as("links of %s", page).allMatch(Files::exists);
        }
    }

    private static List<Path> links(Path page) throws IOException {
        return LINK.matcher(Files.readString(page))
                .results()
                .map(link -> page.resolveSibling(link.group(1)).normalize())
                .toList();
    }
}
