/** A loop region at small sizes, instance by instance, for pictures. */
package ropewalk.instances;
