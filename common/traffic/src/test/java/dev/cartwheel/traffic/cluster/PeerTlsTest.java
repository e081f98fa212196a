package dev.cartwheel.traffic.cluster;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cartwheel.servers.Certificate;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.ssl.DefaultSslBundleRegistry;
import org.springframework.boot.ssl.pem.PemContent;
import org.springframework.boot.web.server.Ssl;

class PeerTlsTest {
    @Test
    void aCertificateIsTrustedOnlyOnceItsOwnerHasListedIt(@TempDir Path directory)
            throws Exception {
        Certificate files = Certificate.generate(directory);
        var settings = new Ssl();
        settings.setCertificate(Files.readString(files.chain()));
        settings.setCertificatePrivateKey(Files.readString(files.key()));
        var shown =
                PemContent.load(files.chain()).getCertificates().toArray(X509Certificate[]::new);
        Set<String> listed =
                new HashSet<>(Set.of(PeerTls.ownFingerprint(null, new DefaultSslBundleRegistry())));
        var trust = new PeerTls(listed::contains);

        assertThatThrownBy(() -> trust.checkServerTrusted(shown, "EC"))
                .isInstanceOf(CertificateException.class);

        listed.add(PeerTls.ownFingerprint(settings, new DefaultSslBundleRegistry()));
        trust.checkServerTrusted(shown, "EC");
    }
}
