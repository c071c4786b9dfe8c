package ropewalk.viz.space;

import java.util.Arrays;
import ropewalk.viz.draw.Point;

/** A z-buffer that knows which point each pixel shows. It has a border as wide as a cube, so that stamps need no clipping. */
public final class Raster {
    static final int NOTHING = -1;

    /** Depth is in the high half of an entry, so the least entry is the nearest. */
    private static final long EMPTY = Long.MAX_VALUE;

    private static final float DEPTH_STEPS = 256;

    private final int width;
    private final int height;
    private final int[] pixels;
    private long[] nearest = new long[0];
    private int border;

    public Raster(int width, int height) {
        this.width = width;
        this.height = height;
        pixels = new int[width * height];
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    /** Row by row, as 0xAARRGGBB, and clear where there is no point. */
    public int[] pixels() {
        return pixels;
    }

    /** Stamps cubes, given by their three coordinates each and their open faces, around a pixel position. */
    void project(float[] positions, byte[] faces, Projection projection, Point origin) {
        int reach = (int) Math.max(projection.reach().x(), projection.reach().y()) + 2;
        border = 2 * reach;
        int rowLength = width + 2 * border;
        int size = rowLength * (height + 2 * border);
        if (nearest.length < size) {
            nearest = new long[size + size / 8];
        }
        long[] buffer = nearest;
        Arrays.fill(buffer, 0, size, EMPTY);
        Stamps stamps = new Stamps(projection, rowLength);
        int near = projection.nearFaces();
        float[] matrix = new float[9];
        for (int axis = 0; axis < 3; axis++) {
            matrix[axis] = (float) projection.steps().get(axis).x() * Stamps.PHASES;
            matrix[3 + axis] = (float) projection.steps().get(axis).y() * Stamps.PHASES;
            matrix[6 + axis] = projection.depths().get(axis).floatValue() * DEPTH_STEPS;
        }
        float left = (float) (origin.x() + border) * Stamps.PHASES;
        float top = (float) (origin.y() + border) * Stamps.PHASES;
        int least = reach * Stamps.PHASES;
        int right = (width + border + reach) * Stamps.PHASES;
        int bottom = (height + border + reach) * Stamps.PHASES;
        for (int point = 0; point < faces.length; point++) {
            int seen = faces[point] & near;
            if (seen == 0) {
                continue;
            }
            float a = positions[3 * point];
            float b = positions[3 * point + 1];
            float c = positions[3 * point + 2];
            int x = (int) (left + a * matrix[0] + b * matrix[1] + c * matrix[2]);
            int y = (int) (top + a * matrix[3] + b * matrix[4] + c * matrix[5]);
            if (x < least || y < least || x >= right || y >= bottom) {
                continue;
            }
            long depth = (int) (a * matrix[6] + b * matrix[7] + c * matrix[8]);
            long entry = (depth << 32) + ((long) point << Stamps.SHADE_BITS);
            int middle = y / Stamps.PHASES * rowLength + x / Stamps.PHASES;
            for (int pixel : stamps.of(seen, x % Stamps.PHASES, y % Stamps.PHASES)) {
                int at = middle + (pixel >> Stamps.SHADE_BITS);
                buffer[at] = Math.min(buffer[at], entry + (pixel & 7));
            }
        }
    }

    /** Colours the pixels. Each point's tone is the start of its shades in the palette. */
    void shade(int[] tones, int[] palette) {
        for (int y = 0; y < height; y++) {
            int row = start(y);
            for (int x = 0; x < width; x++) {
                long entry = nearest[row + x];
                pixels[y * width + x] =
                        entry == EMPTY ? 0 : palette[tones[(int) entry >> Stamps.SHADE_BITS] + ((int) entry & 7)];
            }
        }
    }

    /** Paints a square over the points. */
    void square(Point middle, double side, int colour) {
        int left = (int) Math.max(0, Math.round(middle.x() - side / 2));
        int right = (int) Math.min(width, Math.round(middle.x() + side / 2));
        int bottom = (int) Math.min(height, Math.round(middle.y() + side / 2));
        for (int y = (int) Math.max(0, Math.round(middle.y() - side / 2)); y < bottom && left < right; y++) {
            Arrays.fill(pixels, y * width + left, y * width + right, colour);
        }
    }

    /** The point that a pixel shows, or {@link #NOTHING}. */
    int pointAt(int x, int y) {
        boolean inside = x >= 0 && y >= 0 && x < width && y < height && nearest.length > 0;
        long entry = inside ? nearest[start(y) + x] : EMPTY;
        return entry == EMPTY ? NOTHING : (int) entry >> Stamps.SHADE_BITS;
    }

    private int start(int y) {
        return (y + border) * (width + 2 * border) + border;
    }
}
