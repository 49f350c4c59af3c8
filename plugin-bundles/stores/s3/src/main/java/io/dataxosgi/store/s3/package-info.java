/** Objects in Amazon S3, Alibaba Cloud OSS and other stores with the API of S3, and DataX's names for them. */
@NullMarked
package io.dataxosgi.store.s3;

import org.jspecify.annotations.NullMarked;
