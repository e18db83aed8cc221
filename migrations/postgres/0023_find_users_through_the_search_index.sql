DROP INDEX "logs_user";--> statement-breakpoint
DROP INDEX "logs_conversation";