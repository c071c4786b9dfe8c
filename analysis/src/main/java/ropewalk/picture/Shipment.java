package ropewalk.picture;

import ropewalk.transfer.Transfer;

/** The one message that a transfer makes from one rank to another. */
public record Shipment(Transfer transfer, int from, int to, long bytes) {}
