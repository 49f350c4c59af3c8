/** The HTTP API, the metrics and the web page: a thin layer over the job service. */
@NullMarked
package io.dataxosgi.http;

import org.jspecify.annotations.NullMarked;
