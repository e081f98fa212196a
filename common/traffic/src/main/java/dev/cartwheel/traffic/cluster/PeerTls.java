package dev.cartwheel.traffic.cluster;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.traffic.Http;
import java.net.Socket;
import java.net.http.HttpClient;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Collections;
import java.util.HexFormat;
import java.util.function.Predicate;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.boot.web.server.Ssl;
import org.springframework.boot.web.server.WebServerSslBundle;

/**
 * Reaches peers whose port has TLS. A gateway's certificate names the shop and not the instance's
 * address, so it is trusted by the fingerprint that its owner lists.
 */
public final class PeerTls extends X509ExtendedTrustManager {
    private final Predicate<String> isListed;
    private @Nullable HttpClient client;

    PeerTls(Predicate<String> isListed) {
        this.isListed = isListed;
    }

    /** Empty if this process serves plain HTTP. */
    public static String ownFingerprint(@Nullable Ssl ssl, SslBundles bundles)
            throws GeneralSecurityException {
        if (!Ssl.isEnabled(ssl)) {
            return "";
        }
        SslBundle bundle = WebServerSslBundle.get(ssl, bundles);
        KeyStore keys = requireNonNull(bundle.getStores().getKeyStore(), "server.ssl names no key");
        String chosen = bundle.getKey().getAlias();
        for (String alias : Collections.list(keys.aliases())) {
            if (keys.isKeyEntry(alias) && (chosen == null || chosen.equalsIgnoreCase(alias))) {
                return fingerprint(keys.getCertificate(alias));
            }
        }
        throw new IllegalArgumentException("server.ssl names no certificate with a key");
    }

    synchronized HttpClient client() {
        if (client == null) {
            try {
                SSLContext context = SSLContext.getInstance("TLS");
                context.init(null, new TrustManager[] {this}, null);
                client = Http.builder().sslContext(context).build();
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        }
        return client;
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type)
            throws CertificateException {
        if (!isListed.test(fingerprint(chain[0]))) {
            throw new CertificateException("No instance lists this certificate in Nacos");
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket)
            throws CertificateException {
        checkServerTrusted(chain, type);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine)
            throws CertificateException {
        checkServerTrusted(chain, type);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type)
            throws CertificateException {
        throw new CertificateException("Peers show a secret, not a certificate");
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket)
            throws CertificateException {
        checkClientTrusted(chain, type);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine)
            throws CertificateException {
        checkClientTrusted(chain, type);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }

    private static String fingerprint(Certificate certificate) throws CertificateException {
        try {
            return HexFormat.of()
                    .formatHex(
                            MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded()));
        } catch (NoSuchAlgorithmException e) {
            throw new CertificateException(e);
        }
    }
}
