/**
 * The keys of the formats that come with the product. They stand apart from the formats, since DataX's plugins also list
 * them as their own, whichever format a job uses.
 */
@NullMarked
package io.dataxosgi.kit.file.keys;

import org.jspecify.annotations.NullMarked;
