package ropewalk.viz.export;

import static ropewalk.viz.export.Markup.escape;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Theme;

/** An article as one page, with its style and figures inside it and no script. */
final class Html {
    private static final String STYLE = """
            body { max-width: 54rem; margin: 3rem auto; padding: 0 1.25rem; line-height: 1.55;
                   font-family: var(--sans); color: var(--text); background: var(--paper) }
            h1 { margin: 0; line-height: 1.2; overflow-wrap: anywhere }
            h2 { margin-top: 3rem; padding-bottom: .3rem; border-bottom: 1px solid var(--rule) }
            h3 { margin: 2.2rem 0 .5rem }
            h2, h3 { break-after: avoid }
            header p, figcaption { margin: .3rem 0; color: var(--muted) }
            nav { margin-top: 1rem; display: flex; flex-wrap: wrap; gap: .2rem 1.4rem }
            a { color: var(--accent) }
            figure { margin: 1.2rem 0; text-align: center; break-inside: avoid }
            figcaption { font-size: .875rem }
            svg { zoom: 1.15; max-width: 100%; height: auto }
            pre { padding: .8rem; overflow-x: auto; counter-reset: line; font: .8rem/1.5 var(--mono);
                  background: var(--panel); border: 1px solid var(--rule); border-radius: 6px }
            pre span::before { counter-increment: line; content: counter(line); display: inline-block;
                               width: 4ch; margin-right: 2ch; text-align: right; color: var(--muted) }
            @media print { nav { display: none } pre { white-space: pre-wrap } }
            """;

    private final StringBuilder body = new StringBuilder();
    private final StringBuilder contents = new StringBuilder();
    private final Theme theme;
    private int sections;

    private Html(Theme theme) {
        this.theme = theme;
    }

    static String of(Article article, Theme theme) {
        Html html = new Html(theme);
        article.blocks().forEach(html::add);
        return "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n"
                + "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
                + element("title", article.title())
                + "<style>\n" + variables(theme) + STYLE + "</style>\n</head>\n<body>\n<header>\n"
                + element("h1", article.title())
                + element("p", article.subtitle())
                + "<nav>\n" + html.contents + "</nav>\n</header>\n<main>\n" + html.body + "</main>\n</body>\n</html>\n";
    }

    private static String variables(Theme theme) {
        return Arrays.stream(Ink.Role.values())
                .map(role -> "--" + role.name().toLowerCase(Locale.ROOT) + ": " + Markup.colour(theme.rgb(role)))
                .collect(Collectors.joining(
                        "; ", ":root { ", "; --sans: " + Svg.SANS + "; --mono: " + Svg.MONO + " }\n"));
    }

    private void add(Article.Block block) {
        if (block instanceof Article.Section section) {
            sections++;
            contents.append("<a href=\"#section-" + sections + "\">" + escape(section.title()) + "</a>\n");
            body.append("<h2 id=\"section-" + sections + "\">" + escape(section.title()) + "</h2>\n");
        } else if (block instanceof Article.Subsection subsection) {
            body.append(element("h3", subsection.title()));
        } else if (block instanceof Article.Paragraph paragraph) {
            body.append(element("p", paragraph.text()));
        } else if (block instanceof Article.Picture picture) {
            body.append("<figure>\n")
                    .append(Svg.of(picture.figure(), theme))
                    .append(picture.caption().isEmpty() ? "" : element("figcaption", picture.caption()))
                    .append("</figure>\n");
        } else if (block instanceof Article.Listing listing) {
            body.append("<pre>");
            listing.lines().forEach(line -> body.append(element("span", line)));
            body.append("</pre>\n");
        }
    }

    private static String element(String name, String text) {
        return "<" + name + ">" + escape(text) + "</" + name + ">\n";
    }
}
