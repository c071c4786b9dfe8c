/** What each rank of a traced run did when, and why each message was sent. */
package ropewalk.trace;
