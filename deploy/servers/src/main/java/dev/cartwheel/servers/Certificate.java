package dev.cartwheel.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * A self-signed certificate for 127.0.0.1, for tests.
 *
 * @param chain a PEM file
 * @param key a PEM file, PKCS #8
 * @param trusted for a client that trusts this certificate and no other
 */
public record Certificate(Path chain, Path key, SSLContext trusted) {
    private static final String ALIAS = "loopback";

    public static Certificate generate(Path directory)
            throws IOException, GeneralSecurityException {
        Path file = Files.createDirectories(directory).resolve("store.p12");
        String password = Passwords.generate();
        Command.of(Path.of(System.getProperty("java.home"), "bin", "keytool").toString())
                .with("-genkeypair", "-keyalg", "EC", "-groupname", "secp256r1", "-alias", ALIAS)
                .with("-dname", "CN=localhost", "-ext", "san=ip:" + Loopback.HOST)
                .with("-keystore", file.toString(), "-storepass", password)
                .run(directory);
        KeyStore store = KeyStore.getInstance(file.toFile(), password.toCharArray());
        var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext trusted = SSLContext.getInstance("TLS");
        trusted.init(null, trust.getTrustManagers(), null);
        byte[] certificate = store.getCertificate(ALIAS).getEncoded();
        byte[] key = store.getKey(ALIAS, password.toCharArray()).getEncoded();
        return new Certificate(
                Disk.write(directory.resolve("chain.pem"), pem("CERTIFICATE", certificate)),
                Disk.write(directory.resolve("key.pem"), pem("PRIVATE KEY", key)),
                trusted);
    }

    private static String pem(String label, byte[] content) {
        return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(content));
    }
}
