package dev.cartwheel.web.servlet;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A route that takes {@code ?datum=}. Every object of its reply that has a {@code latitude} and a
 * {@code longitude} must be in WGS-84, and is converted.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface InDatum {}
