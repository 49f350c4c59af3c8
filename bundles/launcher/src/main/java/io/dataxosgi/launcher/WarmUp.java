package io.dataxosgi.launcher;

import java.io.IOException;
import java.io.StringReader;
import java.lang.management.ManagementFactory;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.text.Normalizer;
import java.time.format.DateTimeFormatter;
import java.util.GregorianCalendar;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Uses the parts of the JDK that a job soon needs and that are slow the first time. Felix starts on one thread, so
 * another core can do this meanwhile. Nothing is sent anywhere.
 */
@SuppressWarnings({"ReturnValueIgnored", "CheckReturnValue"}) // The calls are made for the classes that they set up.
final class WarmUp {
    /** Those of PostgreSQL's login, which is enough to have the hash compiled. */
    private static final int HASH_ROUNDS = 4096;

    private WarmUp() {}

    static void start() {
        if (Runtime.getRuntime().availableProcessors() > 1) {
            Thread thread = new Thread(WarmUp::run, "datax-warm-up");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** In the order in which a start comes to them. */
    static void run() {
        try {
            SAXParserFactory.newDefaultNSInstance()
                    .newSAXParser()
                    .parse(new InputSource(new StringReader("<component/>")), new DefaultHandler());
            DateTimeFormatter.ISO_INSTANT.format(new GregorianCalendar().toZonedDateTime());
            ManagementFactory.getGarbageCollectorMXBeans();
            try (Socket socket = new Socket()) {
                socket.setTcpNoDelay(true);
            }
            Normalizer.normalize("é", Normalizer.Form.NFKC);
            SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec("warming up".toCharArray(), new byte[16], HASH_ROUNDS, 256));
        } catch (IOException
                | GeneralSecurityException
                | ParserConfigurationException
                | SAXException
                | RuntimeException ignored) {
            // A job that needs what failed says so itself.
        }
    }
}
