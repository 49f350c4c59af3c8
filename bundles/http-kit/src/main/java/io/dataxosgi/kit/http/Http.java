package io.dataxosgi.kit.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.Context;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.config.CharCodingConfig;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/**
 * One thread's requests under one login. It repeats no request and follows no redirect, so rows and passwords go only
 * where the caller sends them. Cancelling the job breaks off a request.
 */
public final class Http implements AutoCloseable {
    private static final Timeout CONNECTING = Timeout.ofSeconds(15);

    /** Sooner than any server closes an idle connection, which would leave the outcome of a request unknown. */
    private static final TimeValue IDLING = TimeValue.ofSeconds(1);

    private static final int LONGEST_COMPLAINT = 600;

    private final CloseableHttpClient client;
    private final Optional<String> authorization;
    private final Context.Registration cancellation;
    private volatile boolean aborted;

    /** An empty user name sends no login. */
    public Http(String user, String password, Optional<SSLContext> trust, Context context) {
        authorization = Optional.of(user)
                .filter(name -> !name.isEmpty())
                .map(name -> "Basic " + Base64.getEncoder().encodeToString((name + ":" + password).getBytes(UTF_8)));
        PoolingHttpClientConnectionManagerBuilder connections = PoolingHttpClientConnectionManagerBuilder.create()
                .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                        .charCodingConfig(
                                CharCodingConfig.custom().setCharset(UTF_8).build())
                        .build())
                // The engine's stall limit ends a request that gets no answer.
                .setDefaultConnectionConfig(ConnectionConfig.custom()
                        .setConnectTimeout(CONNECTING)
                        .setSocketTimeout(Timeout.ofHours(48))
                        .build());
        trust.ifPresent(tls -> connections.setTlsSocketStrategy(new DefaultClientTlsStrategy(tls)));
        client = HttpClients.custom()
                .setConnectionManager(connections.build())
                // By default, a server that takes three seconds to redirect is sent the body all the same.
                .setRequestExecutor(new HttpRequestExecutor(
                        Http1Config.custom()
                                .setWaitForContinueTimeout(CONNECTING)
                                .build(),
                        null,
                        null))
                .setKeepAliveStrategy((response, exchange) -> IDLING)
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableContentCompression()
                .disableCookieManagement()
                .setUserAgent("DataX")
                .build();
        cancellation = context.onCancel(this::abort);
    }

    /** A request without a body. */
    public Reply send(String method, URI uri) throws IOException {
        return send(new HttpUriRequestBase(method, uri), Map.of());
    }

    /** With the header {@code Expect}, the body is sent only once the server has asked for it. */
    public Reply send(String method, URI uri, Map<String, String> headers, byte[] body, int length) throws IOException {
        HttpUriRequestBase request = new HttpUriRequestBase(method, uri);
        request.setEntity(new ByteArrayEntity(body, 0, length, null));
        return send(request, headers);
    }

    private Reply send(HttpUriRequestBase request, Map<String, String> headers) throws IOException {
        if (aborted) {
            throw new CancellationException();
        }
        request.setConfig(RequestConfig.custom()
                .setAuthenticationEnabled(false)
                .setProtocolUpgradeEnabled(false)
                .build());
        headers.forEach(request::setHeader);
        authorization.ifPresent(login -> request.setHeader("Authorization", login));
        return new Reply(request, client.executeOpen(null, request, null));
    }

    /** Whether the server surely did not get the request. */
    public static boolean neverSent(IOException error) {
        return error instanceof ConnectException
                || error instanceof ConnectTimeoutException
                || error instanceof UnknownHostException
                || error instanceof SSLHandshakeException
                || error instanceof SSLPeerUnverifiedException;
    }

    /** What went wrong, for a message. */
    public static String reason(IOException error) {
        return (error instanceof UnknownHostException ? "unknown host " : "")
                + Objects.requireNonNullElse(error.getMessage(), "the server hung up");
    }

    /** A text as one part of a path or query. */
    public static String escaped(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** A server's words on one line, and not too many of them. */
    public static String brief(String complaint) {
        String line = complaint.strip().replaceAll("\\s+", " ");
        return line.length() <= LONGEST_COMPLAINT ? line : line.substring(0, LONGEST_COMPLAINT) + "...";
    }

    /**
     * The server that a job names as {@code host:port} or as a URL, with no slash at its end.
     *
     * @return empty if it is neither, or holds a login or a query
     */
    public static Optional<String> server(String address) {
        String url =
                (address.contains("://") ? "" : "http://") + address.strip().replaceFirst("/+$", "");
        try {
            URI uri = new URI(url);
            String authority = uri.getRawAuthority();
            boolean plain = authority != null && authority.matches("(\\[[^]@]*]|[^:@,]+)(:\\d{1,5})?");
            return Optional.of(url).filter(any -> plain && url.matches("https?://[^?#]*") && uri.getPort() <= 65_535);
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    /** Breaks off the request under way, from any thread. None can follow. */
    public void abort() {
        aborted = true;
        client.close(CloseMode.IMMEDIATE);
    }

    @Override
    public void close() {
        cancellation.close();
        abort();
    }

    /** An answer whose body is still to be read. */
    public record Reply(HttpUriRequestBase request, ClassicHttpResponse response) implements AutoCloseable {

        public int status() {
            return response.getCode();
        }

        public Optional<String> header(String name) {
            return Optional.ofNullable(response.getFirstHeader(name)).map(Header::getValue);
        }

        public InputStream body() throws IOException {
            HttpEntity entity = response.getEntity();
            return entity == null ? InputStream.nullInputStream() : entity.getContent();
        }

        public String text() throws IOException {
            return new String(body().readAllBytes(), UTF_8);
        }

        /** Drops the connection if the body has not been read to its end, which may be far off. */
        @Override
        public void close() {
            request.cancel();
        }
    }
}
