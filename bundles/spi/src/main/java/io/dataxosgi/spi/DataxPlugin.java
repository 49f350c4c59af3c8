package io.dataxosgi.spi;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.osgi.annotation.bundle.Capability;
import org.osgi.service.component.annotations.ComponentPropertyType;

/**
 * Names a plugin component as job files name it. bnd turns this into a service property, by which the engine finds
 * the plugin, and a bundle capability, by which a host finds its jar without loading it.
 */
@ComponentPropertyType
@Capability(namespace = Plugin.NAME, attribute = Plugin.NAME + "=${#value}")
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface DataxPlugin {
    /** The name, such as {@code mysqlreader}. */
    String value();
}
