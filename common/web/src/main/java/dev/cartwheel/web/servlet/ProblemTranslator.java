package dev.cartwheel.web.servlet;

import dev.cartwheel.web.Problem;
import java.util.Optional;

/** A bean of this type tells which problem reply another library's exception deserves. */
public interface ProblemTranslator {
    Optional<Problem> translate(Exception failure);
}
