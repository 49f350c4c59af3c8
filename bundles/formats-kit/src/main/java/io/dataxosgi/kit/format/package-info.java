/** What the formats that come with the product share. Each carries a private copy of the packages that it uses. */
@NullMarked
package io.dataxosgi.kit.format;

import org.jspecify.annotations.NullMarked;
