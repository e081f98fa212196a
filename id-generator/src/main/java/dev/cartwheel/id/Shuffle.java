package dev.cartwheel.id;

import java.nio.ByteBuffer;

/**
 * A keyed permutation of the positive longs: the block cipher Speck64/128, applied again until the
 * result is positive. Walking a permutation's cycle like that is itself a permutation.
 */
final class Shuffle {
    static final int KEY_BYTES = 16;

    private final int[] roundKeys = new int[27];

    Shuffle(byte[] key) {
        ByteBuffer words = ByteBuffer.wrap(key);
        int[] pending = {words.getInt(8), words.getInt(4), words.getInt(0)};
        int current = words.getInt(12);
        for (int i = 0; i < roundKeys.length; i++) {
            roundKeys[i] = current;
            pending[i % 3] = (Integer.rotateRight(pending[i % 3], 8) + current) ^ i;
            current = Integer.rotateLeft(current, 3) ^ pending[i % 3];
        }
    }

    long apply(long positive) {
        long value = positive;
        do {
            value = encrypt(value);
        } while (value <= 0);
        return value;
    }

    long encrypt(long block) {
        int high = (int) (block >>> 32);
        int low = (int) block;
        for (int key : roundKeys) {
            high = (Integer.rotateRight(high, 8) + low) ^ key;
            low = Integer.rotateLeft(low, 3) ^ high;
        }
        return ((long) high << 32) | Integer.toUnsignedLong(low);
    }
}
