package io.dataxosgi.engine.jobfile;

import io.dataxosgi.spi.JobException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** DataX's encrypted values: {@code "*password": "BASE64"} becomes {@code "password": "text"}. */
public record EncryptedValues(ObjectConfig root, Findings findings, Consumer<String> secrets) {

    /**
     * Decrypts a whole job in place, and tells {@code secrets} each result.
     *
     * @param place where the job gives its key version
     * @param keyFiles the first that exists is used
     */
    public void decrypt(String version, String place, List<Path> keyFiles) {
        Optional<DecryptionKey> key = findings.attempt(() -> {
            try {
                return DecryptionKey.find(version, keyFiles);
            } catch (IllegalArgumentException e) {
                throw new JobException(place + ": " + e.getMessage());
            }
        });
        List<Runnable> edits = new ArrayList<>();
        root.forEachText((owner, name, at, text) -> {
            if (isMarked(name) && at.equals(owner.placeOf(name))) {
                Optional<String> plain = key.flatMap(found -> found.decrypt(text));
                if (key.isPresent() && plain.isEmpty()) {
                    findings.error(at + ": cannot be decrypted with key version \"" + version
                            + "\"; encrypt it again with that key, or correct job.setting.keyVersion");
                }
                plain.ifPresent(secrets);
                // One that failed stays as it is under its real name, which must not be reported as missing too.
                edits.add(() -> owner.replace(name, name.substring(1), plain.orElse(text)));
            }
        });
        edits.forEach(Runnable::run);
    }

    static boolean isMarked(String key) {
        return key.length() > 1 && key.lastIndexOf('*') == 0;
    }
}
