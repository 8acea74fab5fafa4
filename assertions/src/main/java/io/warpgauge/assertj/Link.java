package io.warpgauge.assertj;

/** What one assert is made of. It is one value because AssertJ gives a soft assert's constructor one argument. */
record Link<C>(C checks, Chain chain) {}
