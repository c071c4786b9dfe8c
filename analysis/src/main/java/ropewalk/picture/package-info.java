/** A plan at small sizes, point by point, for the views to draw. */
package ropewalk.picture;
