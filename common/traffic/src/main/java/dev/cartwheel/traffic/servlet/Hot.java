package dev.cartwheel.traffic.servlet;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The argument by which hot-parameter rules count a route's requests: text, or a {@code
 * ParamFlowArgument} whose key is a list of texts.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Hot {}
