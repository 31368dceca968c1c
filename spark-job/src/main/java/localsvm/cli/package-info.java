/** The classes behind the command line, whose commands, flags and JSON keys are public. Internal: it may change in any release. */
package localsvm.cli;
