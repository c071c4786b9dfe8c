package ropewalk.viz.draw;

import java.util.List;

/** The colours of the inks, as 0xRRGGBB. Ranks have the same colours in both themes. */
public enum Theme {
    LIGHT,
    DARK;

    /** Okabe and Ito's palette for colour-blind readers, with grey for black so that it shows in the dark. */
    private static final List<Integer> RANKS =
            List.of(0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0xF0E442, 0x7F7F7F);

    public int rgb(Ink ink) {
        if (ink instanceof Ink.OfRank of) {
            return rank(of.rank());
        }
        if (ink instanceof Ink.Glass glass) {
            return rgb(glass.base());
        }
        if (ink instanceof Ink.Blend blend) {
            return mix(rgb(blend.base()), rgb(blend.added()), blend.share());
        }
        if (ink instanceof Ink.LegibleOn legible) {
            int ground = rgb(legible.ground());
            double luma = 0.299 * (ground >> 16) + 0.587 * ((ground >> 8) & 0xFF) + 0.114 * (ground & 0xFF);
            return luma > 140 ? 0x14171C : 0xFFFFFF;
        }
        boolean light = this == LIGHT;
        return switch ((Ink.Role) ink) {
            case PAPER -> light ? 0xFFFFFF : 0x0D1117;
            case PANEL -> light ? 0xF6F8FA : 0x161B22;
            case RULE -> light ? 0xD0D7DE : 0x3A414A;
            case MUTED -> light ? 0x57606A : 0x9AA4AF;
            case TEXT -> light ? 0x24292F : 0xDDE4EB;
            case ACCENT -> light ? 0x0969DA : 0x58A6FF;
            case GOOD -> light ? 0x1A7F37 : 0x3FB950;
            case CAUTION -> light ? 0x9A6700 : 0xD29922;
            case BAD -> light ? 0xCF222E : 0xF85149;
            case BLACK -> 0x000000;
            case WHITE -> 0xFFFFFF;
        };
    }

    /** Past the palette's end its colours return, in turn lighter and darker. */
    private static int rank(int rank) {
        int round = rank / RANKS.size();
        double share = round == 0 ? 0 : 0.6 - 0.12 * ((round - 1) / 2 % 4);
        return mix(RANKS.get(rank % RANKS.size()), round % 2 == 1 ? 0xFFFFFF : 0, share);
    }

    private static int mix(int base, int added, double share) {
        int mixed = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            mixed |= (int) Math.round(((base >> shift) & 0xFF) * (1 - share) + ((added >> shift) & 0xFF) * share)
                    << shift;
        }
        return mixed;
    }
}
