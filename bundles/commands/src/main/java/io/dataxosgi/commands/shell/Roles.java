package io.dataxosgi.commands.shell;

import java.security.AccessController;
import javax.security.auth.Subject;
import org.apache.karaf.jaas.boot.principal.RolePrincipal;

/** The Karaf roles of the user whose session runs the current thread. */
final class Roles {
    private Roles() {}

    @SuppressWarnings("removal") // This is how Karaf 4.4 passes the user on.
    static boolean isAdministrator() {
        Subject user = Subject.getSubject(AccessController.getContext());
        return user != null && user.getPrincipals(RolePrincipal.class).contains(new RolePrincipal("admin"));
    }
}
