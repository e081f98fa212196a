package dev.cartwheel.bench.decode;

import static java.util.Objects.requireNonNullElse;

import dev.cartwheel.servers.Failure;
import io.netty.buffer.ByteBuf;
import java.io.File;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** The decoder of yezhihao/jt808-server, from a class path that the user has built. */
final class PeerDecoder implements Decoder {
    static final String CLASS_PATH = "CARTWHEEL_BENCH_JT808_PEER";

    private static final String CLASS = "org.yzh.protocol.codec.JTMessageDecoder";

    private final MethodHandle decode;

    PeerDecoder(String classPath) {
        URL[] entries =
                Stream.of(classPath.split(File.pathSeparator))
                        .map(PeerDecoder::url)
                        .toArray(URL[]::new);
        var loader = new URLClassLoader(entries, PeerDecoder.class.getClassLoader());
        // It finds its messages by scanning the thread's class loader.
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(loader);
        try {
            Class<?> type = loader.loadClass(CLASS);
            Object decoder =
                    type.getConstructor(String[].class)
                            .newInstance((Object) new String[] {"org.yzh.protocol"});
            decode =
                    MethodHandles.publicLookup()
                            .unreflect(type.getMethod("decode", ByteBuf.class))
                            .bindTo(decoder)
                            .asType(MethodType.methodType(Object.class, ByteBuf.class));
        } catch (ReflectiveOperationException | LinkageError e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            throw new Failure(
                    CLASS_PATH + " must hold " + CLASS + " and its libraries: " + cause, e);
        } finally {
            Thread.currentThread().setContextClassLoader(own);
        }
    }

    private static URL url(String path) {
        try {
            return Path.of(path).toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String name() {
        return "yezhihao/jt808-server";
    }

    @Override
    public Object decode(ByteBuf frame) {
        try {
            return (Object) decode.invokeExact(frame);
        } catch (Throwable e) {
            throw new Failure("The peer could not decode a frame: " + e, e);
        }
    }

    @Override
    public Facts facts(Object decoded) {
        return new Facts(
                (int) get(decoded, "getSerialNo"),
                (int) get(decoded, "getLatitude"),
                (int) get(decoded, "getSpeed"),
                ((Map<?, ?>) get(decoded, "getAttributes")).size());
    }

    private static Object get(Object message, String getter) {
        try {
            return message.getClass().getMethod(getter).invoke(message);
        } catch (ReflectiveOperationException e) {
            throw new Failure("The peer's message has no " + getter, e);
        }
    }
}
