package ropewalk.lesson;

import java.util.List;

/** A checked question. Hints are given one at a time, and the explanation once it is answered. */
public record Question(Phrase prompt, Task task, List<Phrase> hints, Phrase explanation) implements Block {}
