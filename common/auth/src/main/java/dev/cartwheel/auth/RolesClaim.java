package dev.cartwheel.auth;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a token lists its roles: as an array, or as words in one string.
 *
 * @param path a claim's name, or names joined by dots that lead into nested objects
 * @param fallback the role of a token that lists none of ours
 */
record RolesClaim(String path, @Nullable Role fallback) {

    @Nullable Role highestIn(Map<String, Object> claims) {
        Collection<?> names =
                switch (valueIn(claims)) {
                    case Collection<?> list -> list;
                    case String words -> List.of(words.split(" ", -1));
                    case null, default -> List.of();
                };
        List<String> listed =
                names.stream().map(name -> String.valueOf(name).toLowerCase(Locale.ROOT)).toList();
        for (Role role : List.of(Role.values()).reversed()) {
            if (listed.contains(role.claim())) {
                return role;
            }
        }
        return fallback;
    }

    private @Nullable Object valueIn(Map<String, Object> claims) {
        // Some issuers name a claim by a URL, whose dots are not a path.
        if (claims.containsKey(path)) {
            return claims.get(path);
        }
        Object value = claims;
        for (String name : path.split("\\.", -1)) {
            value = value instanceof Map<?, ?> object ? object.get(name) : null;
        }
        return value;
    }
}
