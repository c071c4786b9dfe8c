// C99, with the GNU extensions that ordinary programs use. The parser sees preprocessed tokens, among which the names
// of types are already told apart, so that it needs no predicates.
grammar C;

tokens { TYPE_NAME, VECTOR }

file : external* EOF ;

external
    : specifier* (';' | initDeclarator ((',' initDeclarator)* ';' | declaration* block))
    | assembly ';'
    ;

declaration : specifier+ (initDeclarator (',' initDeclarator)*)? ';' ;

initDeclarator : declarator assembly? ('=' initialiser)? ;

specifier
    : word=('typedef' | 'extern' | 'static' | HINT | CONST | VOLATILE | RESTRICT | BASIC_TYPE | TYPE_NAME | VECTOR)
    | structure
    | enumeration
    | TYPEOF '(' (typeName | expression) ')'
    ;

structure : ('struct' | 'union') (NAME members? | members) ;

members : '{' (specifier* (field (',' field)*)? ';')* '}' ;

field : declarator (':' term)? | ':' term ;

enumeration : 'enum' (NAME enumerators? | enumerators) ;

enumerators : '{' enumerator (',' enumerator)* ','? '}' ;

enumerator : NAME ('=' term)? ;

declarator : (pointer+ direct? | direct) VECTOR? ;

pointer : '*' (CONST | VOLATILE | RESTRICT)* ;

direct : (NAME | '(' declarator ')') suffix* | suffix+ ;

suffix
    : '[' ('static' | CONST | VOLATILE | RESTRICT)* (term | '*')? ']'              # ArraySuffix
    | '(' (parameter (',' parameter)* (',' '...')? | NAME (',' NAME)*)? ')'        # FunctionSuffix
    ;

parameter : specifier+ declarator? ;

typeName : specifier+ declarator? ;

initialiser : term | braces ;

braces : '{' (element (',' element)* ','?)? '}' ;

element : (designator+ '=')? initialiser ;

designator : '[' term ']' | '.' NAME ;

assembly : ASM (VOLATILE | HINT | 'goto')* bracketed ;

bracketed : '(' (bracketed | ~('(' | ')'))* ')' ;

block : '{' item* '}' ;

item : declaration | statement ;

statement
    : block                                                                        # Compound
    | expression? ';'                                                              # Simple
    | 'if' '(' expression ')' statement ('else' statement)?                        # If
    | 'switch' '(' expression ')' statement                                        # Switch
    | 'while' '(' expression ')' statement                                         # While
    | 'do' statement 'while' '(' expression ')' ';'                                # Do
    | 'for' '(' (declaration | first=expression? ';') test=expression? ';' next=expression? ')' statement # For
    | NAME ':' statement                                                           # Labelled
    | ('case' term | 'default') ':' statement                                      # Case
    | 'goto' NAME ';'                                                              # Goto
    | ('break' | 'continue') ';'                                                   # Leave
    | 'return' expression? ';'                                                     # Return
    | assembly ';'                                                                 # Assembler
    ;

expression : term (',' term)* ;

term
    : NAME                                                                         # Name
    | (NUMBER | CHARACTER)                                                         # Literal
    | STRING+                                                                      # Text
    | '(' expression ')'                                                           # Parenthesised
    | '(' (typeName ')' braces | block ')')                                        # Aggregate
    | term '[' expression ']'                                                      # Subscript
    | term '(' (argument (',' argument)*)? ')'                                     # Call
    | term ('.' | '->') NAME                                                       # Member
    | term op=('++' | '--')                                                        # Postfix
    | 'sizeof' '(' typeName ')'                                                    # SizeOfType
    | op=('++' | '--' | '+' | '-' | '!' | '~' | '*' | '&' | 'sizeof') term         # Prefix
    | '(' typeName ')' term                                                        # Cast
    | term op=('*' | '/' | '%') term                                               # Binary
    | term op=('+' | '-') term                                                     # Binary
    | term op=('<<' | '>>') term                                                   # Binary
    | term op=('<' | '<=' | '>' | '>=') term                                       # Binary
    | term op=('==' | '!=') term                                                   # Binary
    | term op='&' term                                                             # Binary
    | term op='^' term                                                             # Binary
    | term op='|' term                                                             # Binary
    | term op='&&' term                                                            # Logical
    | term op='||' term                                                            # Logical
    | <assoc=right> term '?' expression ':' term                                   # Conditional
    | <assoc=right> term op=('=' | UPDATE) term                                    # Assignment
    ;

// Macros of the library, such as va_arg, take types.
argument : term | typeName ;

BASIC_TYPE
    : 'void' | 'char' | 'short' | 'int' | 'long' | 'float' | 'double' | 'signed' | 'unsigned' | '_Bool' | '_Complex'
    | '_Imaginary' | '__int128' | '__size_t'
    ;
HINT : 'auto' | 'register' | 'inline' | '__inline' | '__inline__' | '_Noreturn' ;
CONST : 'const' | '__const' ;
VOLATILE : 'volatile' | '__volatile__' | '_Atomic' | '_Thread_local' | '__thread' ;
RESTRICT : 'restrict' | '__restrict' | '__restrict__' ;
ASM : 'asm' | '__asm' | '__asm__' ;
TYPEOF : '__typeof' | '__typeof__' ;
ATTRIBUTE : '__attribute__' | '__attribute' | '__declspec' | '_Alignas' | '_Pragma' | '_Static_assert' ;
TYPEDEF : 'typedef' ;
STATIC : 'static' ;
EXTERN : 'extern' ;
UPDATE : [*/%+&^|-] '=' | '<<=' | '>>=' ;
ELLIPSIS : '...' ;
PASTE : '##' ;
HASH : '#' ;

CHARACTER : 'L'? '\'' (~['\\\r\n] | '\\' ~[\r\n])+ '\'' ;
STRING : 'L'? '"' (~["\\\r\n] | '\\' ~[\r\n])* '"' ;
NAME : LETTER (LETTER | [0-9])* ;
NUMBER : '.'? [0-9] ([eEpP] [+-] | [a-zA-Z0-9_.])* ;
COMMENT : '//' ~[\r\n]* | '/*' COMMENTED '*'+ '/' ;
UNCLOSED_COMMENT : '/*' COMMENTED '*'* EOF ;
LINE_END : '\r'? '\n' | '\r' ;
BLANK : [ \t\f\u000B\uFEFF]+ ;
STRAY : . ;

fragment LETTER : [a-zA-Z_$\p{L}] ;
fragment COMMENTED : (~'*' | '*'+ ~[*/])* ;
