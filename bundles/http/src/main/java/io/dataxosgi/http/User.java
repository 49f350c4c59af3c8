package io.dataxosgi.http;

import java.util.Optional;
import javax.security.auth.Subject;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import org.apache.karaf.jaas.boot.principal.RolePrincipal;

/** A user of Karaf's realm. */
record User(String name, boolean administrator) {
    /** The realm is asked every time, so that a changed password or role counts at once. */
    static Optional<User> logIn(String name, String password) {
        Subject subject = new Subject();
        try {
            new LoginContext("karaf", subject, callbacks -> answer(callbacks, name, password)).login();
        } catch (LoginException e) {
            return Optional.empty();
        }
        return Optional.of(
                new User(name, subject.getPrincipals(RolePrincipal.class).contains(new RolePrincipal("admin"))));
    }

    private static void answer(Callback[] callbacks, String name, String password) throws UnsupportedCallbackException {
        for (Callback callback : callbacks) {
            if (callback instanceof NameCallback asked) {
                asked.setName(name);
            } else if (callback instanceof PasswordCallback asked) {
                asked.setPassword(password.toCharArray());
            } else {
                throw new UnsupportedCallbackException(callback);
            }
        }
    }
}
