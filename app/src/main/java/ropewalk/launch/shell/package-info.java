/** A bash session here or through the system's ssh, which ends what it started when its caller goes away. */
package ropewalk.launch.shell;
